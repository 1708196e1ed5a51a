-- Everything here is derived from the log. Times are RFC 3339 in UTC and amounts are cents.
-- A game's "no" is the seq of the event that started it.

-- How far the views have read. One row.
CREATE TABLE cursor (
    only       INTEGER PRIMARY KEY CHECK (only = 1),
    commit_no  INTEGER NOT NULL,
    peaks      BLOB NOT NULL,
    checkpoint TEXT NOT NULL
);

CREATE TABLE events (
    seq     INTEGER PRIMARY KEY,
    game_no INTEGER,
    version INTEGER,
    line    TEXT NOT NULL
);
CREATE INDEX events_by_game ON events (game_no, version) WHERE game_no IS NOT NULL;

-- The larger subtrees of the Merkle tree, for proofs.
CREATE TABLE subtrees (
    level INTEGER NOT NULL,
    place INTEGER NOT NULL,
    hash  BLOB NOT NULL,
    PRIMARY KEY (level, place)
) WITHOUT ROWID;

-- The hashed idempotency keys of requests whose URL names no game.
CREATE TABLE requests (
    key TEXT PRIMARY KEY,
    seq INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE wallets (
    player         TEXT PRIMARY KEY,
    joined_at      TEXT NOT NULL,
    played_at      TEXT NOT NULL DEFAULT '', -- their last move, practice aside
    balance        INTEGER NOT NULL DEFAULT 0,
    banned         INTEGER NOT NULL DEFAULT 0,
    ban_reason     TEXT NOT NULL DEFAULT '',
    -- The commitment that waits for the player's next game.
    commitment     TEXT NOT NULL DEFAULT '',
    nonce          TEXT NOT NULL DEFAULT '',
    commitment_seq INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE INDEX wallets_banned ON wallets (player) WHERE banned;

-- The events that staff made.
CREATE TABLE acts (
    seq       INTEGER PRIMARY KEY,
    actor     TEXT NOT NULL COLLATE NOCASE,
    player    TEXT NOT NULL, -- whom it was done to, or whose game
    shared_no INTEGER NOT NULL -- the table or draw that it ended or changed, or 0
);
CREATE INDEX acts_by_player ON acts (player);
CREATE INDEX acts_by_actor ON acts (actor);
CREATE INDEX acts_by_both ON acts (player, actor) WHERE player != '';
CREATE INDEX acts_on_shared ON acts (seq, shared_no) WHERE shared_no > 0;

CREATE TABLE ledger (
    player  TEXT NOT NULL,
    seq     INTEGER NOT NULL,
    change  INTEGER NOT NULL,
    balance INTEGER NOT NULL,
    PRIMARY KEY (player, seq)
) WITHOUT ROWID;

-- What has happened to each player. The accounts know which of these they have read.
CREATE TABLE notices (
    player TEXT NOT NULL,
    seq    INTEGER NOT NULL,
    notice TEXT NOT NULL, -- JSON
    PRIMARY KEY (player, seq)
) WITHOUT ROWID;

CREATE TABLE games (
    no             INTEGER PRIMARY KEY,
    id             TEXT NOT NULL UNIQUE,
    kind           TEXT NOT NULL,
    variant        TEXT NOT NULL,
    player         TEXT NOT NULL, -- empty in a public or seated game
    opener         TEXT NOT NULL, -- who started a seated game
    follows        TEXT NOT NULL, -- the seated game before it
    practice       INTEGER NOT NULL,
    commitment_seq INTEGER NOT NULL, -- 0 where the started event is the commitment, or the game shares a deal
    started_at     TEXT NOT NULL,
    over           INTEGER NOT NULL DEFAULT 0,
    result         TEXT NOT NULL DEFAULT '',
    score          INTEGER NOT NULL DEFAULT 0,
    ended_seq      INTEGER NOT NULL DEFAULT 0,
    ranked         INTEGER NOT NULL DEFAULT 0, -- on a leaderboard, or among the games of its shared deal
    untouched      INTEGER NOT NULL DEFAULT 0, -- it had no move but the leave
    left_by        TEXT NOT NULL DEFAULT '' -- 'house' or 'staff', if either played that for the player
);
CREATE INDEX games_by_kind ON games (kind);
CREATE INDEX games_by_result ON games (result);
CREATE INDEX games_by_kind_and_result ON games (kind, result);
CREATE INDEX games_by_time ON games (started_at);
-- Finished games by how many digits their length in the log has, which bounds the search for those that were live at some moment.
CREATE INDEX games_by_length ON games (length(ended_seq - no), no, ended_seq) WHERE over;
CREATE INDEX games_live ON games (player) WHERE over = 0;
CREATE INDEX games_following ON games (follows) WHERE follows != '';

-- The rules that games have been played under.
CREATE TABLE rules (
    kind    TEXT NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (kind, version)
) WITHOUT ROWID;

-- The part of a game that each move changes.
CREATE TABLE boards (
    game_no    INTEGER PRIMARY KEY,
    version    INTEGER NOT NULL,
    last_seq   INTEGER NOT NULL,
    updated_at TEXT NOT NULL,
    due_at     TEXT, -- when the house moves next
    idle_ms    INTEGER, -- set if that move ends an idle game, and so comes later by as long as the house has been down
    view       TEXT NOT NULL -- JSON; null where it would be over 16 KB
);
CREATE INDEX boards_due ON boards (due_at) WHERE due_at IS NOT NULL AND idle_ms IS NULL;
CREATE INDEX boards_idle ON boards (idle_ms, updated_at) WHERE idle_ms IS NOT NULL;

-- Who has played in which game.
CREATE TABLE seats (
    player  TEXT NOT NULL,
    game_no INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    -- In a public game: what the player paid in, and what it has done to their wallet. In a seated one, net is their score.
    wagered INTEGER NOT NULL,
    net     INTEGER NOT NULL,
    present INTEGER NOT NULL DEFAULT 0, -- they have a seat or a stake in this seated game
    outcome TEXT NOT NULL DEFAULT '', -- the game's result, or in a seated one their own
    PRIMARY KEY (player, game_no)
) WITHOUT ROWID;
CREATE INDEX seats_live ON seats (game_no) WHERE outcome = '';
CREATE INDEX seats_by_kind ON seats (player, kind, game_no);
CREATE INDEX seats_by_kind_and_outcome ON seats (player, kind, outcome, game_no);
CREATE INDEX seats_by_outcome ON seats (player, outcome, game_no);
CREATE INDEX seats_with_stakes ON seats (game_no) WHERE wagered > 0;
CREATE INDEX seats_present ON seats (player) WHERE present;

-- The seated games that are live.
CREATE TABLE tables (
    game_no INTEGER PRIMARY KEY,
    listed  INTEGER NOT NULL, -- and has a free seat
    seats   INTEGER NOT NULL,
    players TEXT NOT NULL -- a JSON list of {player, seat}
);
CREATE INDEX tables_listed ON tables (game_no) WHERE listed;
CREATE INDEX tables_of_player ON tables (players ->> '$[0].player', game_no) WHERE listed;

-- Each player's own score at a finished table, for the leaderboards.
CREATE TABLE table_scores (
    kind      TEXT NOT NULL,
    ended_seq INTEGER NOT NULL,
    player    TEXT NOT NULL,
    game_no   INTEGER NOT NULL,
    score     INTEGER NOT NULL,
    PRIMARY KEY (kind, ended_seq, player)
) WITHOUT ROWID;

-- A player's finished games, for each variant and, where variant is empty, for the whole kind.
CREATE TABLE stats (
    player    TEXT NOT NULL,
    kind      TEXT NOT NULL,
    variant   TEXT NOT NULL,
    played    INTEGER NOT NULL,
    won       INTEGER NOT NULL,
    wagered   INTEGER NOT NULL,
    net       INTEGER NOT NULL,
    best      INTEGER, -- of the ranked games
    best_game INTEGER,
    ranked_net INTEGER NOT NULL DEFAULT 0, -- the sum of the ranked games' scores
    ranked_seq INTEGER NOT NULL DEFAULT 0, -- the event that ended the last of them
    PRIMARY KEY (player, kind, variant)
) WITHOUT ROWID;
CREATE INDEX leaderboards ON stats (kind, variant, player) WHERE best IS NOT NULL;

-- All real play, for each variant. In the row of no kind, games counts players and chips_out what they were given.
-- chips_in has every stake, also one that the same move paid back.
CREATE TABLE totals (
    kind      TEXT NOT NULL,
    variant   TEXT NOT NULL,
    games     INTEGER NOT NULL,
    moves     INTEGER NOT NULL,
    chips_in  INTEGER NOT NULL,
    chips_out INTEGER NOT NULL,
    wagered   INTEGER NOT NULL,
    net       INTEGER NOT NULL,
    PRIMARY KEY (kind, variant)
) WITHOUT ROWID;

-- For people at the sqlite3 shell.
CREATE VIEW game_events AS
SELECT games.id AS game, version, seq, line ->> 'at' AS at, line ->> 'type' AS type, line ->> 'by' AS actor,
       line -> 'move' AS move, line -> 'facts' AS facts
FROM games JOIN events ON events.game_no = games.no;

-- The seals of draws that name a beacon round.
CREATE TABLE seals (
    seq          INTEGER PRIMARY KEY,
    game         TEXT NOT NULL UNIQUE,
    known_at     INTEGER NOT NULL, -- the round's time, in seconds
    cosigned_seq INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX seals_open ON seals (known_at) WHERE cosigned_seq = 0;

-- The log's restores, and whether each gave it a new origin.
CREATE TABLE restores (seq INTEGER PRIMARY KEY, new_origin INTEGER NOT NULL);
