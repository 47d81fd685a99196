<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://lawns.example/</id>
  <title>Lawn Weekly</title>
  <link href="https://lawns.example/"/>
  <updated>2026-05-02T09:00:00Z</updated>
  <entry>
    <id>https://lawns.example/2026/stripes</id>
    <link href="https://lawns.example/2026/stripes"/>
    <title>Stripes</title>
    <updated>2026-05-02T09:00:00Z</updated>
    <summary>It is the roller, not the blade.</summary>
  </entry>
</feed>
