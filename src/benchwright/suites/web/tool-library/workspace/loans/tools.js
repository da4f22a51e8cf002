// Anything with a plug or a battery counts as a power tool, for the insurance.
const TOOLS = {
  T1: { name: "Hammer drill", shelf: "A", supply: "mains" },
  T2: { name: "Jigsaw", shelf: "A", supply: "battery" },
  T3: { name: "Ladder", shelf: "wall", supply: "none" },
  T4: { name: "Hand drill", shelf: "A", supply: "none" },
  T5: { name: "Wallpaper steamer", shelf: "C", supply: "mains" },
  T6: { name: "Post-hole digger", shelf: "wall", supply: "none" },
};
