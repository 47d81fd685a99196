<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://chillies.example/</id>
  <title>Chilli Diary</title>
  <link href="https://chillies.example/"/>
  <updated>2026-10-05T09:00:00Z</updated>
  <entry>
    <id>https://chillies.example/2026/sauce</id>
    <link href="https://chillies.example/2026/sauce"/>
    <title>Fermented sauce</title>
    <updated>2026-10-05T09:00:00Z</updated>
    <summary>Two per cent salt, two weeks.</summary>
  </entry>
  <entry>
    <id>https://chillies.example/2023/overwintering</id>
    <link href="https://chillies.example/2023/overwintering"/>
    <title>Overwintering</title>
    <updated>2023-10-21T09:00:00Z</updated>
    <summary>Cut back hard and water little.</summary>
  </entry>
</feed>
