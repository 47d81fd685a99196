<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://wormery.example/</id>
  <title>The Wormery</title>
  <link href="https://wormery.example/"/>
  <updated>2026-08-23T09:00:00Z</updated>
  <entry>
    <id>https://wormery.example/2026/worm-tea</id>
    <link href="https://wormery.example/2026/worm-tea"/>
    <title>Worm tea</title>
    <updated>2026-08-23T09:00:00Z</updated>
    <summary>Dilute it until it looks weak.</summary>
  </entry>
  <entry>
    <id>https://wormery.example/2024/bedding</id>
    <link href="https://wormery.example/2024/bedding"/>
    <title>Bedding</title>
    <updated>2024-01-19T09:00:00Z</updated>
    <summary>Damp cardboard is all they ask.</summary>
  </entry>
</feed>
