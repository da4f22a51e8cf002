INSERT INTO deposits VALUES (121, 'Kaur', 'generator', 'ask Sam', 0);
