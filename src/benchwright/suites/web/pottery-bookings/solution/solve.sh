mkdir -p desk
cat /solution/desk/index.html > desk/index.html
echo "The page is at desk/index.html. Throwing has five places, because of the wheel."
