<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://seedbox.example/</id>
  <title>The Seed Box</title>
  <link href="https://seedbox.example/"/>
  <updated>2026-12-12T09:00:00Z</updated>
  <entry>
    <id>https://seedbox.example/2026/cold-sowing</id>
    <link href="https://seedbox.example/2026/cold-sowing"/>
    <title>Cold sowing</title>
    <updated>2026-12-12T09:00:00Z</updated>
    <summary type="html">Some seeds wait for a frost, such as &lt;a href="https://quinces.example/2024/11/pips.html"&gt;quince pips&lt;/a&gt;.</summary>
  </entry>
  <entry>
    <id>https://seedbox.example/2022/saving-beans</id>
    <link href="https://seedbox.example/2022/saving-beans"/>
    <title>Saving beans</title>
    <updated>2022-09-03T09:00:00Z</updated>
    <summary>Let the pods rattle before you pick them.</summary>
  </entry>
</feed>
