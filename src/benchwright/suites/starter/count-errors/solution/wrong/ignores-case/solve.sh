# Also counts the warnings that mention an error.
grep -ci error app.log > count.txt
echo "The count is in count.txt."
