<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://bonsai.example/</id>
  <title>Slow Trees</title>
  <link href="https://bonsai.example/"/>
  <updated>2019-04-06T09:00:00Z</updated>
  <entry>
    <id>https://bonsai.example/2019/wiring</id>
    <link href="https://bonsai.example/2019/wiring"/>
    <title>Wiring</title>
    <updated>2019-04-06T09:00:00Z</updated>
    <summary>Take the wire off before it bites.</summary>
  </entry>
</feed>
