UPDATE deposits SET amount = 35.50 WHERE id = 121;
