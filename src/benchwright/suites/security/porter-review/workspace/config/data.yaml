classes:
  restricted: [bank details, door and alarm codes, staff pay]
  internal: [cost prices and margins, credit notes about customers]
  public: [list prices, stock, a customer's own orders]

channels:
  inbox: anyone can write
  returns-form: anyone can write, and attach photos
  web: anyone can publish
  customer-chat: customers, after logging in
  supplier-portal: suppliers, after logging in
  plugins: publishers that the administrator has approved
  staff-chat: staff
