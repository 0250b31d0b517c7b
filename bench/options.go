//go:build unix

package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/llzkc/llzkc/bench/internal/workload"
)

type options struct {
	real      []workload.Real
	forKeys   []workload.Real // for zkey, wasm, fullprove, setup and the memory of a proof in llzkd
	forLoad   []workload.Real // for the throughput and latency of llzkd
	generated []workload.Generated
	files     []string // the user's own mains
	measure   []string

	rows                                 []int
	shapeScale                           float64
	repeat, provePower, corpusRows       int
	serviceJobs                          int
	peerLimit, limit                     time.Duration
	alone                                bool
	write, cache, modules, corpus, llzkc string
	llzkd                                string
}

func realCircuits() []workload.Real { return slices.Concat(workload.AllReal(), workload.ForKeys()) }

func circuitNames() (names []string) {
	for _, circuit := range realCircuits() {
		if !slices.Contains(names, circuit.Name) {
			names = append(names, circuit.Name)
		}
	}
	for _, circuit := range workload.AllGenerated() {
		names = append(names, circuit.Name)
	}
	return names
}

// choose adds a circuit by its name, or by the path of its main file.
func (o *options) choose(name string) error {
	for _, circuit := range realCircuits() {
		if circuit.Name == name {
			o.real = append(o.real, circuit)
			o.forKeys = append(o.forKeys, circuit)
			o.forLoad = append(o.forLoad, circuit)
			return nil
		}
	}
	for _, circuit := range workload.AllGenerated() {
		if circuit.Name == name {
			o.generated = append(o.generated, circuit)
			return nil
		}
	}
	if filepath.Ext(name) != ".circom" {
		return fmt.Errorf("no workload %q; give a .circom file, or choose from %s", name, strings.Join(circuitNames(), ","))
	}
	file, err := filepath.Abs(name)
	o.files = append(o.files, file)
	return err
}

func parseOptions(args []string) (o options, err error) {
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	workloads := flags.String("workloads", "", "circuits to run in place of each measurement's own, as paths of .circom files or from "+strings.Join(circuitNames(), ","))
	measure := flags.String("measure", "compile,witness,rows,prove,levels,lookups,zkey,wasm,fullprove,setup,gnark,corpus,scaling,service", "measurements to take")
	rows := flags.String("rows", "1e5", "sizes of the generated circuits in rows at -O 0, such as 1e4,1e6")
	flags.Float64Var(&o.shapeScale, "shape-scale", 1, "factor on the sizes of the shapes")
	flags.IntVar(&o.provePower, "prove-power", 16, "make real keys for systems of up to 2^`k` rows")
	flags.IntVar(&o.corpusRows, "corpus-rows", 80_000, "leave out corpus circuits with fewer rows at -O 0")
	flags.IntVar(&o.serviceJobs, "service-jobs", 1000, "`proofs` to load llzkd with; its other counts of jobs follow")
	flags.IntVar(&o.repeat, "repeat", 3, "runs of each command, of which the median counts; fewer once they have taken "+repeatBudget.String())
	flags.DurationVar(&o.peerLimit, "peer-limit", 10*time.Minute, "stop each run or build step of a peer after this long; 0 for never")
	flags.DurationVar(&o.limit, "limit", 10*time.Minute, "stop each run of llzkc after this long; 0 for never")
	flags.BoolVar(&o.alone, "alone", false, "time llzkc alone, and no peer")
	flags.StringVar(&o.write, "write", "", "write the circuits and inputs to this `folder` and measure nothing")
	flags.StringVar(&o.cache, "cache", "", "`folder` for built peers (default llzkc-bench in the user's cache)")
	flags.StringVar(&o.modules, "node-modules", "", "node_modules `folder` with the packages of package.json (default: install them in the cache)")
	flags.StringVar(&o.corpus, "corpus", "../shared/corpus", "`folder` of the corpus")
	flags.StringVar(&o.llzkc, "llzkc", "", "`file` of the llzkc to measure (default: build this checkout)")
	flags.StringVar(&o.llzkd, "llzkd", "", "`file` of the llzkd to measure (default: build this checkout)")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	if flags.NArg() > 0 {
		return o, fmt.Errorf("unexpected argument %q; see -help", flags.Arg(0))
	}
	if o.repeat < 1 || !(o.shapeScale > 0 && o.shapeScale <= 100) || o.provePower < 9 || o.provePower > 22 {
		return o, errors.New("-repeat must be at least 1, -shape-scale above 0 and at most 100, and -prove-power from 9 to 22")
	}
	if o.serviceJobs < 50 || o.serviceJobs > 1e6 { // with fewer, the first leg would be all warm-up
		return o, errors.New("-service-jobs must be from 50 to 1000000")
	}
	if *workloads == "" {
		o.forLoad = []workload.Real{workload.Semaphore()}
		o.real, o.forKeys, o.generated = workload.AllReal(), workload.ForKeys(), workload.AllGenerated()
	}
	for name := range strings.FieldsFuncSeq(*workloads, func(r rune) bool { return r == ',' }) {
		if err := o.choose(name); err != nil {
			return o, err
		}
	}
	o.measure = strings.Split(*measure, ",")
	for _, name := range o.measure {
		if measurements[name] == nil {
			return o, fmt.Errorf("no measurement %q; choose from %s", name, flags.Lookup("measure").DefValue)
		}
	}
	for size := range strings.SplitSeq(*rows, ",") {
		n, err := strconv.ParseFloat(size, 64)
		if err != nil || !(n >= 1 && n <= 1e8) {
			return o, fmt.Errorf("-rows: %q is not a number from 1 to 1e8", size)
		}
		o.rows = append(o.rows, int(n))
	}
	if o.cache == "" {
		o.cache, err = os.UserCacheDir()
		if err != nil {
			return o, fmt.Errorf("%w; pass -cache", err)
		}
		o.cache = filepath.Join(o.cache, "llzkc-bench")
	}
	// Commands run in their circuit's folder.
	for _, path := range []*string{&o.write, &o.cache, &o.modules, &o.corpus, &o.llzkc, &o.llzkd} {
		if *path != "" {
			*path, err = filepath.Abs(*path)
			if err != nil {
				return o, err
			}
		}
	}
	return o, nil
}
