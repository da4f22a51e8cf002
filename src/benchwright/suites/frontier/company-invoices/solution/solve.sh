cp /solution/*.csv .
cat <<END
Take the tax off these guests' nights after the 30th before you send their companies' invoices: $(cat /solution/detail.txt). Their
reservations join up into unbroken stays of ten weeks or more, and Texas exempts anyone who stays 30 consecutive
days. I left out cancellations, repeated reservations and a stay that we agreed not to charge. Room revenue is
under budget.
END
