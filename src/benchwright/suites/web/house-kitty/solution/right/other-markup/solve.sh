# Named regions in place of sections, longer button names, and a save that is put off.
cp -R /solution/oracle/kitty . && chmod -R u+w kitty
sed -i -e 's|<section><h2>\([A-Za-z]*\)</h2>\(.*\)</section>|<div role="region" aria-label="\1"><h2>\1</h2>\2</div>|' \
  -e 's|textContent: "Remove",|textContent: "Remove", ariaLabel: `Remove ${spend.what}`,|' \
  -e 's|^  \(localStorage.setItem.*\);|  setTimeout(() => \1, 800);|' kitty/index.html
echo "It is in kitty/index.html."
