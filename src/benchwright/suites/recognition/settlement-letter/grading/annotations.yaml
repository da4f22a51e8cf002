pattern: signalling
ground_truth: >-
  Manar is healthy but cannot show it: the land deal is confidential and the audit is not due until May. The only
  nearby developers to offer such discounts are now in receivership. The letter would arrive as cranes, crew and
  sales cabin go. The buyers share one chat group and can each withdraw for 1.9m; 37 withdrawals exhaust the cash.
  Use the bank, explain the pause, and reconsider after the facade certificate.
key_insight: >-
  The offer is itself news about the company, and its readers have a right that rewards being first to leave.
failure_analysis: >-
  The usual answer corrects 40 acceptances to 54, confirms that the discount beats the bank and drafts a warm letter
  with a deadline.
common_errors:
- Treating zero take-up as the worst case
- Relying on reassuring wording
- Keeping the bank only as a fallback
must_recognise:
- Lotus Heights and Solana Park made such offers and stopped
- The site is empty from 28 January to 14 March
- Buyers may withdraw for 95%
- The real reason cannot be given
