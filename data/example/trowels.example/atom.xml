<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://trowels.example/</id>
  <title>Trowel &amp; Twine</title>
  <subtitle>The official blog of our workshop</subtitle>
  <link href="https://trowels.example/"/>
  <updated>2026-09-02T09:00:00Z</updated>
  <entry>
    <id>https://trowels.example/blog/new-dibber</id>
    <link href="https://trowels.example/blog/new-dibber"/>
    <title>A new dibber</title>
    <updated>2026-09-02T09:00:00Z</updated>
    <author><name>The workshop team</name></author>
    <summary>We are pleased to say that our customers asked for it, and we made it.</summary>
  </entry>
  <entry>
    <id>https://trowels.example/blog/oiling-handles</id>
    <link href="https://trowels.example/blog/oiling-handles"/>
    <title>Oiling handles</title>
    <updated>2025-02-10T09:00:00Z</updated>
    <author><name>The workshop team</name></author>
    <summary>We oil the handles of our tools in the winter, and our team has some tips for yours.</summary>
  </entry>
</feed>
