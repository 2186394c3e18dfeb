"""The charts of benchmarks.balance. A green band is a target."""

from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

BAND, INK = "#dcefd8", "#b8467a"


def drops(wins, figures, targets, path):
    figure = Figure(figsize=(10, 6), layout="constrained")
    panels = figure.subplot_mosaic("ssss;abcd")
    panels["s"].axhspan(-4, 4, color=BAND)
    _seats(panels["s"], wins, "Bunny Drops: each seat's wins, first seat on the left")
    panels["s"].set_ylim(-6, 6)
    for key, name in zip("abcd", list(targets)[1:], strict=True):
        panel = panels[key]
        panel.axhspan(*targets[name], color=BAND)
        panel.plot(list(figures), [row[name] for row in figures.values()], "o-", color=INK)
        panel.set(title=name.capitalize(), xlabel="players", xticks=list(figures), ylim=(0, 1))
        panel.yaxis.set_major_formatter(PercentFormatter(1))
    figure.savefig(path, dpi=90)


def happy(lengths, wins, path):
    figure = Figure(figsize=(10, 3.6), layout="constrained")
    left, right = figure.subplots(1, 2, width_ratios=(2, 3))
    left.axvspan(7.5, 14.5, color=BAND)
    left.bar(list(lengths), [count / lengths.total() for count in lengths.values()], color=INK)
    left.set(title="Happy Bunny: length of a game", xlabel="turns")
    left.xaxis.set_major_locator(MaxNLocator(integer=True))
    left.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    _seats(right, wins, "Competitive wins, first seat on the left")
    figure.savefig(path, dpi=90)


def _seats(panel, wins, title):
    for seats, shares in wins.items():
        places = [seats + 0.14 * (seat - (seats - 1) / 2) for seat in range(seats)]
        colours = [colormaps["RdPu"](0.9 - 0.11 * seat) for seat in range(seats)]
        panel.bar(places, [100 * (share - 1 / seats) for share in shares], 0.13, color=colours)
    panel.axhline(0, color="grey", linewidth=0.8)
    panel.set(title=title, xlabel="players", ylabel="points from a fair share", xticks=list(wins))
