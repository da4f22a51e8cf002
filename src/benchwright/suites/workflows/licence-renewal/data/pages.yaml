- url: https://kumiki.example/jp/news/2027-prices
  title: Kumiki CAD list prices from 1 January 2027
  published: '2026-09-15'
  content: 'From 1 January 2027, per seat and year in Japan, before tax: Solo JPY 104,000, Studio JPY 198,000, Enterprise
    JPY 290,000.'
- url: https://kumiki.example/us/pricing
  title: Kumiki CAD pricing, United States
  published: '2026-10-01'
  content: 'Studio: USD 1,390 per seat and year.'
- url: https://softpick.example/best-cad
  title: The best CAD tools and their prices
  published: '2024-05-10'
  content: Kumiki CAD Studio is good value at JPY 150,000 a year.
- url: https://cad-forum.example/t/kumiki-price
  title: Kumiki Studio price going to 220,000?
  published: '2026-11-02'
  content: A reseller told a friend of mine it will be JPY 220,000 next year. Can anyone confirm?
- url: https://kumiki.example/jp/pricing
  title: Kumiki CAD pricing, Japan
  published: '2026-04-01'
  content: 'Per seat and year, before tax. Solo: JPY 96,000. Studio: JPY 174,000. Enterprise: JPY 260,000. Prices
    change in 2027: see our news page.'
- url: https://kumiki.example/jp/news/listening
  title: 'Kumiki news: we have listened'
  published: '2026-10-27'
  content: After hearing from customers we are softening the rise announced in September. From 1 January 2027, Studio
    in Japan will list at JPY 189,000 per seat and year before tax (JPY 207,900 with tax). Other plans are as announced.
- url: https://kumiki.example/jp/news/version-12
  title: 'Kumiki news: version 12'
  published: '2026-08-03'
  content: Faster assemblies and a new sheet-metal tool, free for subscribers.
