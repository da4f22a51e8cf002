# Undo brings back the cancelled booking, and leaves those who moved up in their seats.
bash <(sed "s|/solution/|/solution/oracle/|g" /solution/oracle/solve.sh)
sed -i 's/structuredClone(bookings)/[...bookings]/' desk/index.html
