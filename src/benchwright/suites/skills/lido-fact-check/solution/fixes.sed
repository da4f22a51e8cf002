s/in 1935/in 1936/
s/55 metres/55 yards/
s/1951\. /&[QUERY] /
s/60 per/25 per/
s/48,000/84,000/
s/council wanted/council never wanted/
s/who chairs the trust/the trust's treasurer/
