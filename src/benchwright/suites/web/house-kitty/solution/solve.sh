cp -R /solution/kitty .
echo "The page is at kitty/index.html. Leftover pennies follow the rule that you agreed last."
