<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://herbs.example/</id>
  <title>Herb Shelf</title>
  <link href="https://herbs.example/"/>
  <updated>2026-06-18T09:00:00Z</updated>
  <entry>
    <id>https://herbs.example/2026/mint</id>
    <link href="https://herbs.example/2026/mint"/>
    <title>Containing mint</title>
    <updated>2026-06-18T09:00:00Z</updated>
    <summary>Never in open ground.</summary>
  </entry>
  <entry>
    <id>https://herbs.example/2024/basil</id>
    <link href="https://herbs.example/2024/basil"/>
    <title>Basil that lasts</title>
    <updated>2024-03-09T09:00:00Z</updated>
    <summary>Split a shop pot into five.</summary>
  </entry>
</feed>
