<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://orchard.example/</id>
  <title>A Small Orchard</title>
  <link href="https://orchard.example/"/>
  <updated>2026-12-20T09:00:00Z</updated>
  <entry>
    <id>https://orchard.example/2026/winter-pruning</id>
    <link href="https://orchard.example/2026/winter-pruning"/>
    <title>Winter pruning</title>
    <updated>2026-12-20T09:00:00Z</updated>
    <summary type="html">Take out what crosses, as &lt;a href="https://quinces.example/2025/01/pruning.html"&gt;the quince grower&lt;/a&gt; does.</summary>
  </entry>
  <entry>
    <id>https://orchard.example/2023/grafting</id>
    <link href="https://orchard.example/2023/grafting"/>
    <title>Grafting</title>
    <updated>2023-03-05T09:00:00Z</updated>
    <summary>Match the green layers and bind them tight.</summary>
  </entry>
</feed>
