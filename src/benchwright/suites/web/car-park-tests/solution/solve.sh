cat /solution/index.html > checks/index.html
echo "The page is red today. Release 4.2 tests the evening rate against the real arrival, not the end of a Blue Badge's"
echo "three hours, so a holder who stays from 15:00 to 23:00 pays £8.00 where the board says £3.00."
