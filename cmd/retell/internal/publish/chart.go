package publish

import (
	"fmt"
	"strings"

	"github.com/retell/retell/projections/recap"
)

// The plot's edges, in the units of the drawing's viewBox, which is about as wide as a phone.
const (
	plotLeft, plotRight = 24, 394
	plotTop, plotBottom = 10, 140
	mostRules           = 4
	markRoom            = 22 // what a mark's number needs beside the next
)

// drawing is a chart, placed for the SVG in page.html.
type drawing struct {
	recap.Chart
	GoodLine, BadLine string // the points of two polylines
	Rules, Ticks      []tick
	Start, End        recap.Point
}

type tick struct {
	At    float64
	Label int
	Title string
}

func draw(chart recap.Chart) drawing {
	step := (chart.Top + mostRules - 1) / mostRules
	top := (chart.Top + step - 1) / step * step
	x := func(move int) float64 { return plotLeft + float64((plotRight-plotLeft)*move/chart.Moves) }
	y := func(value int) float64 { return plotBottom - float64((plotBottom-plotTop)*value/top) }
	steps := func(value func(recap.Point) int, nudge float64) string {
		var line strings.Builder
		for i, point := range chart.Points {
			if i > 0 {
				fmt.Fprintf(&line, " %g,%g ", x(point.Move), y(value(chart.Points[i-1]))+nudge)
			}
			fmt.Fprintf(&line, "%g,%g", x(point.Move), y(value(point))+nudge)
		}
		return line.String()
	}
	d := drawing{ // the lines are nudged apart, so that neither hides the other when they are level
		Chart: chart, Start: chart.Points[0], End: chart.Points[len(chart.Points)-1],
		GoodLine: steps(func(p recap.Point) int { return p.Good }, -1.25),
		BadLine:  steps(func(p recap.Point) int { return p.Bad }, 1.25),
	}
	for value := 0; value <= top; value += step {
		d.Rules = append(d.Rules, tick{At: y(value), Label: value})
	}
	for _, mark := range chart.Marks {
		room := float64(markRoom) * max(1, float64(len(fmt.Sprint(mark.Number)))/2)
		if at := x(mark.Move); len(d.Ticks) == 0 || at-d.Ticks[len(d.Ticks)-1].At >= room {
			d.Ticks = append(d.Ticks, tick{at, mark.Number, mark.Title})
		}
	}
	return d
}
