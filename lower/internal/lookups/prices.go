package lookups

// This file says what rows and lookups add to the time of a proof, by the prices of internal/system/cost. All here is
// about cost, and any other choice would be as sound.

import (
	"github.com/llzkc/llzkc/internal/system/cost"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/lower/internal/gates"
)

// commitment is the price of having any lookup in Groth16. Each proof is verified, which then takes two more pairings.
const commitment cost.Time = 1_000_000

// prices are those of one backend. Until all lookups are chosen, each row or gate is charged a share of the domain.
type prices struct {
	forGates bool
	revision revision.Number
}

func (o Options) prices() prices { return prices{forGates: o.Gates, revision: o.Revision} }

// bit is the price of a bit that is in one sum: its own row and that term, or a gate for each.
func (p prices) bit() cost.Time {
	if p.forGates {
		return 2 * cost.GatePoint
	}
	return cost.Counts{Rows: 1, Terms: 4, Bits: cost.WireCounts{All: 1, InA: 1, InB: 1}}.TimeAsPart()
}

// selector is the price of one entry of a read that stays rows: a row, a term in the sum and one in each result.
func (p prices) selector(columns int) cost.Time {
	if p.forGates {
		return cost.Time(1+columns) * cost.GatePoint
	}
	return cost.Counts{Rows: 1, Terms: 3 + columns, Bits: cost.WireCounts{All: 1, InA: 1}}.TimeAsPart()
}

// query is the price of a query with its wires, each of which takes the place of something in one sum.
func (p prices) query(width int) cost.Time {
	if p.forGates {
		return cost.Time(lookup.QueryCost(width).Gates.Constraints+width) * cost.GatePoint
	}
	return share(countQueries(cost.Counts{}, 1, width))
}

// table is the price of a table without its queries.
func (p prices) table(entries, width int) cost.Time {
	if p.forGates {
		return cost.Time(lookup.TableCost(entries, width).Gates.Constraints) * cost.GatePoint
	}
	return countTable(cost.Counts{}, entries, width).TimeAsPart()
}

// share is TimeAsPart, without the rounding that it has for a few rows.
func share(counts cost.Counts) cost.Time {
	rows := counts.Rows
	counts.Rows = 0
	return counts.TimeAsPart() + cost.Time(rows)*cost.Counts{Rows: 2}.TimeAsPart()/2
}

// countQueries adds what Groth16 takes for some queries. Their fractions are whole field elements. Their own wires are
// mostly small numbers, which cost about as much as bits. Being committed, each counts twice.
func countQueries(counts cost.Counts, queries, width int) cost.Counts {
	size := lookup.QueryCost(width).Times(queries).Rows
	counts.Rows += size.Constraints
	counts.Terms += size.Nonzeros
	counts.Others.All += size.Wires
	counts.Others.InA += queries
	counts.Bits.All += 2 * width * queries
	counts.Bits.InB += width * queries
	return counts
}

// countTable adds what Groth16 takes for a table. Each entry has a fraction, and a multiplicity that is committed.
func countTable(counts cost.Counts, entries, width int) cost.Counts {
	size := lookup.TableCost(entries, width).Rows
	counts.Rows += size.Constraints
	counts.Terms += size.Nonzeros
	counts.Others.All += entries
	counts.Others.InA += entries
	counts.Bits.All += 2 * entries
	return counts
}

// tablePays reports whether so many reads like r cost less as queries. isPaid says that their table is there anyway.
func (p prices) tablePays(r *read, readers int, isPaid bool) bool {
	width := len(r.columns)
	saved := cost.Time(readers) * (cost.Time(r.entries())*p.selector(width) - p.query(width))
	if isPaid {
		return saved > 0
	}
	return saved > p.table(r.entries(), width)
}

// proof estimates a proof of some rows, with their lookups if they have any.
func (p prices) proof(rows *r1cs.System, set *lookup.Set) cost.Time {
	if p.forGates {
		return cost.PLONK(gates.Lower(rows, p.revision).Size() + set.Cost().Gates.Constraints)
	}
	if set == nil {
		return cost.Groth16(rows)
	}
	isSmall := cost.LikelyBits(rows.Rows(), rows.Wires, rows.Pool)
	for _, table := range set.Tables {
		for _, w := range table.Wires {
			isSmall[w] = true
		}
	}
	counts := cost.Count(rows.Rows(), rows.Public(), isSmall)
	counts.Rows += set.SharedCost().Rows.Constraints
	for _, table := range set.Tables {
		counts = countQueries(countTable(counts, table.Entries(), table.Width), table.Queries(), table.Width)
	}
	return counts.Time() + commitment
}
