<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://planet-veg.example/</id>
  <title>Planet Veg</title>
  <link href="https://planet-veg.example/"/>
  <updated>2026-10-05T09:00:00Z</updated>
  <entry>
    <id>https://chillies.example/2026/sauce</id>
    <link href="https://chillies.example/2026/sauce"/>
    <title>Fermented sauce</title>
    <updated>2026-10-05T09:00:00Z</updated>
    <summary>Two per cent salt, two weeks.</summary>
  </entry>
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
  <entry>
    <id>https://chillies.example/2023/overwintering</id>
    <link href="https://chillies.example/2023/overwintering"/>
    <title>Overwintering</title>
    <updated>2023-10-21T09:00:00Z</updated>
    <summary>Cut back hard and water little.</summary>
  </entry>
</feed>
