sh /solution/routine.sh reports test_awkward_data balance group_balance statement price top_customers monthly product_sales backlog late lapsed last_order bought_with streak
