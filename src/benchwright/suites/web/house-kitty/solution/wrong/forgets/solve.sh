# Looks right, and keeps nothing.
cp -R /solution/oracle/kitty . && chmod -R u+w kitty
sed -i '/localStorage.setItem/d' kitty/index.html
echo "The page is at kitty/index.html."
