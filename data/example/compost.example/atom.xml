<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://compost.example/</id>
  <title>Compost Corner</title>
  <link href="https://compost.example/"/>
  <updated>2026-11-02T09:00:00Z</updated>
  <entry>
    <id>https://compost.example/2026/leaf-mould</id>
    <link href="https://compost.example/2026/leaf-mould"/>
    <title>Leaf mould</title>
    <updated>2026-11-02T09:00:00Z</updated>
    <summary>Bag the leaves and forget them for two years.</summary>
  </entry>
  <entry>
    <id>https://compost.example/2022/hot-heaps</id>
    <link href="https://compost.example/2022/hot-heaps"/>
    <title>Hot heaps</title>
    <updated>2022-02-11T09:00:00Z</updated>
    <summary type="html">A heap needs air more than it needs turning, or else &lt;a href="https://windowsill.example/2024/04/worms.html"&gt;worms&lt;/a&gt;.</summary>
  </entry>
</feed>
