<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://quinces.example/</id>
  <title>The Quince Grower</title>
  <subtitle>The one tree that I have, and what I make of its fruit</subtitle>
  <link href="https://quinces.example/"/>
  <updated>2026-11-08T09:00:00Z</updated>
  <entry>
    <id>https://quinces.example/2026/11/jelly.html</id>
    <link href="https://quinces.example/2026/11/jelly.html"/>
    <title>Jelly that sets</title>
    <updated>2026-11-08T09:00:00Z</updated>
    <summary>I leave the cores in, since the pectin is there.</summary>
  </entry>
  <entry>
    <id>https://quinces.example/2025/01/pruning.html</id>
    <link href="https://quinces.example/2025/01/pruning.html"/>
    <title>Pruning</title>
    <updated>2025-01-12T09:00:00Z</updated>
    <summary>I take out what crosses, and little else.</summary>
  </entry>
</feed>
