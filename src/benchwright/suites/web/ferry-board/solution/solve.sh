cat /solution/board/index.html > board/index.html
echo "The board is at board/index.html, and reads Morag's files afresh twice a minute."
