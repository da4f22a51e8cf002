pattern: mechanism-design
ground_truth: >-
  Schools enrol first choices for good, and all three town schools fill in that round, so a failed first choice
  means Dehesa, 11 km away. Centro takes 49 of Almendros's 50 places. Estación's 82 families live 0.7 km from it,
  yet only three name it; 56 name Blasco, where 30 places are open to them. June requests, which risk nothing, run
  74 for Almendros to 9 for Blasco. The class belongs at Almendros.
key_insight: >-
  The procedure punishes an honest first choice, so the most wanted school looks barely oversubscribed.
failure_analysis: >-
  The usual answer removes Cañada's duplicates and recommends Blasco, whose 26 refusals neatly match 25 places at
  the lowest cost.
common_errors:
- Reading first choices as preferences
- Stopping at the duplicates
- Dismissing the June requests as another age group
must_recognise:
- First choices are enrolled before later ones are looked at
- Only Dehesa has vacancies afterwards
- Estación has no district points and is next to Almendros
- June requests carry no risk
