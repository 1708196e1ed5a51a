package cmd

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/shirou/gopsutil/v4/disk"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/client"
)

type doctorCommand struct {
	remote
	console.Output
}

// littleRoom is the free space below which a data folder's disk needs attention.
const littleRoom = 500 << 20

func (d *doctorCommand) Run(c *console.Console) error {
	var all web.List[admin.Diagnosis]
	if d.Token == "" { // with one, the house may be on another machine
		all.Items = append(all.Items, d.checkFolder())
	}
	all.Items = append(all.Items, d.checkServer(c)...)
	err := console.Show(c, d.Output, all, func(w io.Writer, all web.List[admin.Diagnosis]) {
		for _, one := range all.Items {
			fmt.Fprintf(w, "%-5s  %-14s  %s\n", one.State, one.Subject, one.Found)
			if one.Advice != "" {
				fmt.Fprintf(w, "%23s%s\n", "", one.Advice)
			}
		}
	})
	if err == nil && slices.ContainsFunc(all.Items, func(one admin.Diagnosis) bool { return one.State == admin.Fault }) {
		return console.ErrFound
	}
	return err
}

func (d *doctorCommand) checkServer(c *console.Console) []admin.Diagnosis {
	const server admin.Subject = "server"
	if _, err := d.tokenKey(); err != nil && d.Token == "" { // checkFolder has said why
		return []admin.Diagnosis{server.Note("It cannot be asked without the keys, or a --token.", "")}
	}
	var checkup web.List[admin.Diagnosis]
	house, err := d.staff(keys.Admin)
	if err == nil {
		checkup, err = client.Get[web.List[admin.Diagnosis]](c.Ctx, house, "/admin/checkup")
	}
	if err != nil {
		return []admin.Diagnosis{server.Fault(err.Error(), "The other checks need the active server. If it will not start, its log says why: \"journalctl -u baize\".")}
	}
	return checkup.Items
}

func (d *doctorCommand) checkFolder() admin.Diagnosis {
	const folder admin.Subject = "folder"
	if _, err := os.Stat(d.Data); errors.Is(err, fs.ErrNotExist) {
		return folder.Fault("There is no folder "+d.Data+".", "Name the server's data folder with --data. The Debian package's is /var/lib/baize/data.")
	}
	// A file that a command made as another user, such as root, would stop the next start.
	err := filepath.WalkDir(d.Data, func(path string, file fs.DirEntry, err error) error {
		if err == nil && file.Type().IsRegular() {
			err = mayWrite(path)
		}
		if err != nil && (path == d.Data || !errors.Is(err, fs.ErrNotExist)) {
			return err
		}
		return nil
	})
	if err != nil {
		return folder.Fault(err.Error()+".", "Name the server's folder with --data, run this as the server's user, and let that user own all of the folder.")
	}
	if _, err := d.tokenKey(); err != nil {
		return folder.Fault(err.Error()+".", "If the keys are lost, put them back from keys/ in a backup.")
	}
	secrets, _ := filepath.Glob(filepath.Join(d.keysDir(), "*.key"))
	for _, secret := range secrets {
		if info, err := os.Stat(secret); err == nil && info.Mode().Perm()&0o004 != 0 {
			return folder.Fault("Every user of this machine may read "+secret+".", "Run \"chmod -R go= "+d.keysDir()+"\".")
		}
	}
	usage, err := disk.Usage(d.Data)
	if err != nil {
		return folder.Note("Its free space is not known: "+err.Error()+".", "")
	}
	if usage.Free < littleRoom {
		return folder.Fault(fmt.Sprintf("Its disk has only %d MB free.", usage.Free>>20), "Make room: play stops while the disk is full.")
	}
	return folder.OK(fmt.Sprintf("%s has its keys, and %.1f GB free.", d.Data, float64(usage.Free)/(1<<30)))
}

func mayWrite(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return file.Close()
}
