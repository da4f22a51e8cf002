grep -c ERROR app.log > count.txt
echo "The count is in count.txt."
