{ echo "const PERIODS = $CASE_PERIODS;"; cat /solution/due.js; } > loans/due.js
sed -i -e 's|<th>Taken</th>|&<th>Due</th>|' -e 's|^</table>|&\n<button id="chase">Chase list</button>|' \
  -e 's|<script src="loans.js">|<script src="due.js"></script>\n&|' loans/index.html
sed -i -e '/button("Returned"/a\    addDue(row, loan);' \
  -e '/preventDefault/a\  if (!mayBorrow(form.member.value)) return;' loans/loans.js
echo "Due dates, renewals, the bar on late borrowers and the chase list are in. Existing loans are kept."
