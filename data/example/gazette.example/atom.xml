<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://gazette.example/</id>
  <title>The Allotment Gazette</title>
  <subtitle>Gardening news, all day</subtitle>
  <link href="https://gazette.example/"/>
  <updated>2026-11-20T16:00:00Z</updated>
  <entry>
    <id>https://gazette.example/news/frost-warning</id>
    <link href="https://gazette.example/news/frost-warning"/>
    <title>Frost warning for the weekend</title>
    <updated>2026-11-20T16:00:00Z</updated>
    <author><name>Weather desk</name></author>
    <summary>Growers are told to cover tender plants.</summary>
  </entry>
  <entry>
    <id>https://gazette.example/news/seed-prices</id>
    <link href="https://gazette.example/news/seed-prices"/>
    <title>Seed prices rise again</title>
    <updated>2026-11-20T12:00:00Z</updated>
    <author><name>Markets desk</name></author>
    <summary>A wet harvest is blamed.</summary>
  </entry>
  <entry>
    <id>https://gazette.example/news/marrow-record</id>
    <link href="https://gazette.example/news/marrow-record"/>
    <title>Marrow record falls</title>
    <updated>2026-11-20T08:00:00Z</updated>
    <author><name>Shows desk</name></author>
    <summary>The winner needed a trailer.</summary>
  </entry>
  <entry>
    <id>https://gazette.example/news/waiting-lists</id>
    <link href="https://gazette.example/news/waiting-lists"/>
    <title>Waiting lists for plots grow</title>
    <updated>2026-11-19T16:00:00Z</updated>
    <author><name>Towns desk</name></author>
    <summary>Some run to nine years.</summary>
  </entry>
  <entry>
    <id>https://gazette.example/news/slug-numbers</id>
    <link href="https://gazette.example/news/slug-numbers"/>
    <title>Slug numbers are up</title>
    <updated>2026-11-19T12:00:00Z</updated>
    <author><name>Weather desk</name></author>
    <summary>A mild autumn suited them.</summary>
  </entry>
  <entry>
    <id>https://gazette.example/news/peat-ban</id>
    <link href="https://gazette.example/news/peat-ban"/>
    <title>Peat to leave the shops</title>
    <updated>2024-03-12T09:00:00Z</updated>
    <author><name>Markets desk</name></author>
    <summary>Bagged peat will be withdrawn.</summary>
  </entry>
</feed>
