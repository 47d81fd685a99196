<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://balcony.example/</id>
  <title>Balcony Farm</title>
  <link href="https://balcony.example/"/>
  <updated>2026-07-11T09:00:00Z</updated>
  <entry>
    <id>https://balcony.example/2026/potato-sacks</id>
    <link href="https://balcony.example/2026/potato-sacks"/>
    <title>Potato sacks</title>
    <updated>2026-07-11T09:00:00Z</updated>
    <summary>Four kilos from one sack.</summary>
  </entry>
  <entry>
    <id>https://balcony.example/2022/wind</id>
    <link href="https://balcony.example/2022/wind"/>
    <title>Living with wind</title>
    <updated>2022-05-07T09:00:00Z</updated>
    <summary>Netting slows it better than glass.</summary>
  </entry>
</feed>
