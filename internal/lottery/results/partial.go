package results

import "fmt"

// portalPage is how many rows an open-data portal gives unless it is asked for more.
const portalPage = 1000

// checkUnread gathers the rows that could not be read, with a finding for each file that has any.
func checkUnread(files []File) (all Unread, findings []Finding) {
	for _, file := range files {
		if len(file.Unread.Rows) == 0 {
			continue
		}
		all.Count += file.Unread.Count
		all.Rows = append(all.Rows, file.Unread.Rows...)
		first := file.Unread.Rows[0]
		findings = append(findings, Finding{Kind: KindUnread, Detail: fmt.Sprintf(
			"Only part of %s is audited: %s read, and %s could not be. The first is line %d: %s. Correct the file and audit it again.",
			file.title(), countedAndVerb(len(file.Draws), "draw"), counted(file.Unread.Count, "more row"), first.Line, first.Cause)})
	}
	return all, findings
}

// checkTruncated reports a download that is one page long. A whole history of that length looks
// the same: a portal's page may begin at the first draw too, and have no gaps.
func checkTruncated(file File) []Finding {
	if file.Stored || len(file.Draws) == 0 || len(file.Draws)+file.Unread.Count != portalPage {
		return nil
	}
	first, last := file.Dates()
	return []Finding{{
		Kind: KindTruncated, Date: first, Until: last,
		Detail: fmt.Sprintf("%s has exactly 1,000 rows, which is an open-data portal's default page and seldom the whole history. "+
			"If there were other draws than these, from %s to %s, download it again with ?$limit=50000 at the end of the address, or use the portal's export.",
			file.title(), first, last),
	}}
}
