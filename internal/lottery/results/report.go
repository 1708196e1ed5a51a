package results

import "time"

// Report is what an audit found. Its lists are never nil and its numbers are always finite, so that
// any JSON encoder can write it.
type Report struct {
	Lottery   string      `json:"lottery" doc:"The lottery's name, or its pools, such as 6/49."`
	Title     string      `json:"title"`
	Words     Words       `json:"words"`
	Draws     int         `json:"draws" doc:"How many draws the statistics count, over all eras."`
	LeftOut   int         `json:"left_out,omitzero" doc:"How many more were read and are not counted. Findings say why."`
	Copies    int         `json:"copies,omitzero" doc:"How many of those are copies of one result on later dates. It counts once."`
	Unread    Unread      `json:"unread,omitzero" doc:"Set if the report is on only part of a file."`
	Unchecked Span        `json:"unchecked,omitzero" doc:"The dates whose calendar is not known. They are checked for long holes, and not for single missing draws."`
	Eras      []EraReport `json:"eras" nullable:"false" doc:"The eras that have draws, oldest first."`
	Findings  []Finding   `json:"findings" nullable:"false" doc:"What is wrong, in date order after those with no date. Empty for a clean history."`
}

// Span is a stretch of dates.
type Span struct {
	From  Date `json:"from"`
	Until Date `json:"until" doc:"Included."`
}

// EraReport is the statistics of one era.
type EraReport struct {
	Name  string      `json:"name,omitzero" doc:"The era's name, where it has one."`
	From  Date        `json:"from" doc:"The day the era began or, where that is not known, the day of its first draw."`
	To    Date        `json:"to" doc:"The day of the last draw counted."`
	Draws int         `json:"draws" doc:"How many draws are counted."`
	White PoolReport  `json:"white" doc:"The white balls."`
	Mega  *PoolReport `json:"mega,omitzero" doc:"The special balls, where the lottery and the results have any."`
}

// PoolReport is how often each ball of one drum was drawn in one era.
type PoolReport struct {
	Balls    int        `json:"balls" doc:"How many balls the pool has."`
	Lowest   int        `json:"lowest" doc:"The number on its first ball: 1, or in some lotteries 0."`
	Drawn    int        `json:"drawn" doc:"How many of them each draw takes."`
	SameDrum bool       `json:"same_drum,omitzero" doc:"These are bonus balls, drawn from what the white balls left."`
	Counts   []int      `json:"counts" nullable:"false" doc:"How often each ball was drawn; counts[0] is the lowest ball."`
	Expected float64    `json:"expected" doc:"The mean count of a ball."`
	Band     Band       `json:"band" doc:"The 2.5% and 97.5% quantiles of one fair ball's count, which is binomial. Up to 1 ball in 20 falls outside by chance, so that alone is no finding."`
	Chi2     float64    `json:"chi2" doc:"Pearson's statistic times (balls-1)/(balls-drawn), with balls-1 degrees of freedom."`
	P        float64    `json:"p" doc:"The chance that fair draws give counts at least this uneven, by the chi-squared approximation."`
	Reliable bool       `json:"reliable" doc:"Whether there are enough draws to trust p. If not, the audit does not judge by it."`
	Most     []Called   `json:"most" nullable:"false" doc:"Up to five balls, the most called first. Ties go to the lower ball."`
	Least    []Called   `json:"least" nullable:"false" doc:"Up to five balls, the least called first. Ties go to the lower ball."`
	LastSeen []LastSeen `json:"last_seen" nullable:"false" doc:"How long since each ball was drawn; last_seen[0] is the lowest ball."`
}

// Band is a range of counts.
type Band struct {
	Low  int `json:"low" doc:"The lowest count inside the band."`
	High int `json:"high" doc:"The highest count inside the band."`
}

// Called is a ball's entry among the most or the least called.
type Called struct {
	Ball  int  `json:"ball"`
	Count int  `json:"count"`
	Tied  bool `json:"tied" doc:"Whether another ball, listed or not, has the same count."`
}

// LastSeen is when a ball was last drawn in its era.
type LastSeen struct {
	Ball     int  `json:"ball"`
	DrawsAgo int  `json:"draws_ago" doc:"How many draws have gone by without it: 0 if it was in the last, all of them if never."`
	Date     Date `json:"date,omitzero" doc:"The day it was last drawn."`
	Never    bool `json:"never,omitzero" doc:"Set if it has not been drawn in this era."`
}

// Finding is one thing wrong with a history.
type Finding struct {
	Kind     string    `json:"kind" enum:"missing,off_calendar,conflict,out_of_range,before_first_era,repeated,bias,void,overdue,unread,truncated,hole,pool_grew,pool_shrank,swapped_dates"`
	Date     Date      `json:"date,omitzero" doc:"The day of the draw, where the finding is about one, or the first day of a span."`
	Until    Date      `json:"until,omitzero" doc:"The last day, where the finding is about a span."`
	Detail   string    `json:"detail" doc:"What is wrong and where, for a person to read."`
	Draw     string    `json:"draw,omitzero" doc:"The id of the house draw, where the finding is about one."`
	ClosesAt time.Time `json:"closes_at,omitzero" doc:"That house draw's close, by which people know it."`
}

// The kinds of finding.
const (
	KindMissing        = "missing"
	KindOffCalendar    = "off_calendar"
	KindConflict       = "conflict"
	KindOutOfRange     = "out_of_range"
	KindBeforeFirstEra = "before_first_era"
	KindRepeated       = "repeated"
	KindBias           = "bias"
	KindUnread         = "unread"
	KindTruncated      = "truncated"
	KindHole           = "hole"
	KindPoolGrew       = "pool_grew"
	KindPoolShrank     = "pool_shrank"
	KindSwapped        = "swapped_dates"
	// Only a house's own draws can be void or overdue, so Audit never gives these two.
	KindVoid    = "void"
	KindOverdue = "overdue"
)
