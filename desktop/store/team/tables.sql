-- Desks may read, within row-level security. Every write goes through a function.
CREATE SCHEMA countersign;
SET LOCAL search_path = countersign, pg_temp;

-- Desks may know one server by different addresses, so it has a name of its own.
CREATE TABLE format (version int NOT NULL, name text NOT NULL DEFAULT gen_random_uuid());
INSERT INTO format VALUES (1);

CREATE TABLE policy (version int NOT NULL, body text NOT NULL, rules jsonb NOT NULL, expiry interval NOT NULL);

-- Filled from the policy. `holder` is the person, or whoever has taken over from a leaver.
CREATE TABLE people (
    id text PRIMARY KEY, title text NOT NULL, boss text, holder text NOT NULL, admin boolean NOT NULL,
    active boolean NOT NULL, deputy text, away_from date, away_until date
);
CREATE INDEX ON people (holder);
CREATE INDEX ON people (deputy);

-- The body stays text: jsonb would respell numbers, and with them the hashes that were signed.
CREATE TABLE drafts (id text PRIMARY KEY, revision int NOT NULL, state text NOT NULL, body text NOT NULL);

-- `changed` is the number of the draft's latest log entry. Entries commit in order, so a desk can resume from one.
CREATE TABLE draft_people (
    draft text REFERENCES drafts, person text, signs boolean NOT NULL, changed bigint NOT NULL,
    PRIMARY KEY (draft, person)
);
CREATE INDEX ON draft_people (person, changed);

-- The records that a desk is writing now.
CREATE TABLE claims (record text PRIMARY KEY, draft text NOT NULL, since timestamptz NOT NULL DEFAULT now());
CREATE INDEX ON claims (draft);

CREATE TABLE log (
    seq bigint PRIMARY KEY, at text COLLATE "C" NOT NULL, person text NOT NULL, kind text NOT NULL,
    subject text NOT NULL, digest text NOT NULL, previous text NOT NULL, hash text NOT NULL
);
CREATE INDEX ON log (subject);
CREATE TABLE log_content (seq bigint PRIMARY KEY, salt text NOT NULL, content text NOT NULL);
CREATE TABLE log_head (seq bigint NOT NULL, hash text NOT NULL);
INSERT INTO log_head VALUES (0, '');

-- session_user is the login, whatever role the client has set since.
CREATE FUNCTION me() RETURNS text LANGUAGE sql STABLE SECURITY DEFINER SET search_path FROM CURRENT
AS $$ SELECT id FROM people WHERE id = session_user::text COLLATE "default" AND active $$;

CREATE FUNCTION is_admin() RETURNS boolean LANGUAGE sql STABLE SECURITY DEFINER SET search_path FROM CURRENT
AS $$ SELECT EXISTS (SELECT FROM people WHERE id = (SELECT me()) AND admin) $$;

-- Whom I may sign for: myself and the leavers that I took over from, by right, and those whose deputy I am today.
CREATE FUNCTION seats() RETURNS TABLE (seat text, by_right boolean)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT id, true FROM people WHERE holder = (SELECT me())
    UNION ALL
    SELECT held.id, false FROM people away JOIN people held ON held.holder = away.id
    WHERE away.deputy = (SELECT me()) AND (now() AT TIME ZONE 'UTC')::date BETWEEN away.away_from AND away.away_until
$$;

ALTER TABLE policy ENABLE ROW LEVEL SECURITY;
ALTER TABLE drafts ENABLE ROW LEVEL SECURITY;
ALTER TABLE draft_people ENABLE ROW LEVEL SECURITY;
ALTER TABLE log ENABLE ROW LEVEL SECURITY;
ALTER TABLE log_content ENABLE ROW LEVEL SECURITY;
ALTER TABLE log_head ENABLE ROW LEVEL SECURITY;

CREATE POLICY members ON policy FOR SELECT USING ((SELECT me()) IS NOT NULL);
CREATE POLICY mine ON draft_people FOR SELECT
    USING (person = (SELECT me()) OR (signs AND person = ANY (ARRAY(SELECT seat FROM seats()))));
CREATE POLICY mine ON drafts FOR SELECT USING (EXISTS (SELECT FROM draft_people WHERE draft = id));
CREATE POLICY mine ON log FOR SELECT
    USING ((SELECT is_admin()) OR EXISTS (SELECT FROM draft_people WHERE draft = subject));
CREATE POLICY mine ON log_content FOR SELECT
    USING ((SELECT is_admin()) OR EXISTS (SELECT FROM log WHERE log.seq = log_content.seq));
CREATE POLICY admins ON log_head FOR SELECT USING ((SELECT is_admin()));

CREATE FUNCTION append_only() RETURNS trigger LANGUAGE plpgsql
AS $$ BEGIN RAISE insufficient_privilege USING MESSAGE = 'append only'; END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON log EXECUTE FUNCTION append_only();
