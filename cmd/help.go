package cmd

// examples follow each command's help, under its path. The empty path is the program's own.
var examples = map[string][]string{
	"":             {"serve --demo", "replay GAME", "export > log.jsonl", "verify log.jsonl", "help serve"},
	"serve":        {"serve", "serve --https games.example", "serve --addr 0.0.0.0:8080 --data /var/lib/baize --trusted-proxy 10.0.0.1", "serve --nats nats://a:4222,nats://b:4222,nats://c:4222"},
	"doctor":       {"doctor", "doctor --data /var/lib/baize/data"},
	"token":        {"token --role auditor --name outside --expires 720h"},
	"revoke":       {"revoke --name outside", "revoke --all"},
	"replay":       {"replay GAME --server https://games.example"},
	"export":       {"export --server https://games.example --token TOKEN > log.jsonl"},
	"verify":       {"verify proof.jsonl --against saved.json", "verify log.jsonl --key house.pub --against seen.jsonl", "verify log.jsonl --witnesses policy.txt --report audit.html"},
	"watch":        {"watch --server https://games.example --out seen.jsonl"},
	"backup":       {"backup house.zip"},
	"restore":      {"restore baize-data-backups --set-aside", "restore house.zip --data restored"},
	"rebuild":      {"rebuild"},
	"simulate":     {`simulate blackjack --options '{"table":"vegas"}' --rounds 10000000`, "simulate klondike --rounds 1000"},
	"solve":        {"solve deals.jsonl --budget 1s"},
	"bench":        {"bench --each 10s"},
	"lotto import": {"lotto import results.csv --dry-run", "lotto import results.csv"},
	"lotto check":  {"lotto check results.csv --white 3,14,25,36,47 --specials 8"},
	"lotto audit":  {"lotto audit new-york.csv texas.csv", "lotto audit results.xlsx --pool 6/49"},
}
