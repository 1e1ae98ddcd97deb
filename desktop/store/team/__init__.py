"""The team store on PostgreSQL. Only `server` imports psycopg, and only once it connects."""
