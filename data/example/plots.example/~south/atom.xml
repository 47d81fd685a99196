<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://plots.example/~south/</id>
  <title>South Plot</title>
  <link href="https://plots.example/~south/"/>
  <updated>2026-09-14T09:00:00Z</updated>
  <entry>
    <id>https://plots.example/~south/2026/mulch</id>
    <link href="https://plots.example/~south/2026/mulch"/>
    <title>Mulch</title>
    <updated>2026-09-14T09:00:00Z</updated>
    <summary>Straw halved the watering.</summary>
  </entry>
  <entry>
    <id>https://plots.example/~south/2024/melons</id>
    <link href="https://plots.example/~south/2024/melons"/>
    <title>Melons under glass</title>
    <updated>2024-06-01T09:00:00Z</updated>
    <summary>Three fruits to a plant, and no more.</summary>
  </entry>
</feed>
