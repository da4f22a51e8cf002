sed "s/> 600:/> $CASE_SECONDS:/; s/in reversed(hops)/in (hop for hop in hops if hop[0].isdigit())/" /solution/oracle/spray.py > spray.py
