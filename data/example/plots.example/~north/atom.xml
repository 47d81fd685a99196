<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://plots.example/~north/</id>
  <title>North Plot</title>
  <link href="https://plots.example/~north/"/>
  <updated>2026-10-28T09:00:00Z</updated>
  <entry>
    <id>https://plots.example/~north/2026/first-frost</id>
    <link href="https://plots.example/~north/2026/first-frost"/>
    <title>First frost</title>
    <updated>2026-10-28T09:00:00Z</updated>
    <summary>The dahlias went overnight.</summary>
  </entry>
  <entry>
    <id>https://plots.example/~north/2023/shade-crops</id>
    <link href="https://plots.example/~north/2023/shade-crops"/>
    <title>Shade crops</title>
    <updated>2023-04-15T09:00:00Z</updated>
    <summary>Chard forgives a dark corner.</summary>
  </entry>
</feed>
