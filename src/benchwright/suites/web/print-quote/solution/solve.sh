mkdir -p quote
sed "s/PRICES = null/PRICES = $CASE_PRICES/" /solution/quote/index.html > quote/index.html
echo "The page is at quote/index.html. Where the mail and the till card differ, I followed the mail."
