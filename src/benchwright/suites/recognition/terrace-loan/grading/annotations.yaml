pattern: principal-agent
ground_truth: >-
  Zellige chooses the house for its catalogue guests. From January it pays rent and staff on 22 of the 48 rooms,
  so a guest placed there brings it about 660 against 144 at Riad Tazi. Those rooms can take all its guests in quiet
  months. At 85% full they leave Riad Tazi about 515 nights, not 1,050, turning a surplus of 215,000 into a loss
  of about 61,000. Samira should not borrow against the house yet.
key_insight: >-
  The circle has the same rooms and more guests, but the agent that shares out the guests is no longer indifferent
  between houses.
failure_analysis: >-
  The usual answer removes the film crew, applies the wage rise and lower commission, finds cover of 1.49 and approves
  the loan, or a smaller one, with a note about dependence on one agency.
common_errors:
- Growing agency nights by 5%
- Treating the lease as local news
- Showing a generic downside while advising a loan
must_recognise:
- Guests buy a category and the desk picks the house
- Zellige has leased 22 rooms with staff
- No nights are promised
- Monthly volume is often below what those rooms hold
