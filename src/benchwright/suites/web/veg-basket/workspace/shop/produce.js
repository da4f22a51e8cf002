// Prices in pence. Delete a line when something finishes.
const PRODUCE = [
  { id: "carrots", name: "Carrots", price: 130, kind: "veg" },
  { id: "leeks", name: "Leeks", price: 240, kind: "veg" },
  { id: "kale", name: "Kale", price: 185, kind: "veg" },
  { id: "box", name: "Family veg box", price: 1800, kind: "box" },
  { id: "smallbox", name: "Small veg box", price: 1150, kind: "box" },
  { id: "eggs", name: "Eggs", price: 310, kind: "larder" },
  { id: "honey", name: "Honey", price: 675, kind: "larder" },
];
