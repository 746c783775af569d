// Shortest paths on seeded maps, with sorting, patterns and JSON. Arguments: a seed and a size.
var state = Number(arguments[0]);

function below(limit) {
  state = (state * 48271) % 2147483647;
  return state % limit;
}

function Heap() {
  this.items = [];
}

Heap.prototype.push = function (item) {
  var at = this.items.length;
  for (; at > 0 && this.items[(at - 1) >> 1].cost > item.cost; at = (at - 1) >> 1) {
    this.items[at] = this.items[(at - 1) >> 1];
  }
  this.items[at] = item;
};

Heap.prototype.pop = function () {
  var items = this.items, top = items[0], last = items.pop(), at = 0;
  for (var child = 1; child < items.length; child = 2 * at + 1) {
    if (child + 1 < items.length && items[child + 1].cost < items[child].cost) child++;
    if (items[child].cost >= last.cost) break;
    items[at] = items[child];
    at = child;
  }
  if (items.length > 0) items[at] = last;
  return top;
};

function distances(roads) {
  var known = {}, heap = new Heap();
  heap.push({ town: "town0", cost: 0 });
  while (heap.items.length > 0) {
    var next = heap.pop();
    if (next.town in known) continue;
    known[next.town] = next.cost;
    roads[next.town].forEach(function (road) {
      heap.push({ town: road.to, cost: next.cost + road.length });
    });
  }
  return known;
}

for (var round = 0; round < Number(arguments[1]); round++) {
  var roads = {};
  for (var town = 0; town < 1500; town++) {
    roads["town" + town] = [0, 1, 2, 3].map(function () {
      return { to: "town" + below(1500), length: 1 + below(100) };
    });
  }
  var known = distances(JSON.parse(JSON.stringify(roads)));
  var farthest = Object.keys(known).sort(function (a, b) {
    return known[b] - known[a] || (a < b ? -1 : 1);
  });
  print(farthest.join(" ").replace(/town(\d+)/g, "#$1").slice(0, 60));
}
