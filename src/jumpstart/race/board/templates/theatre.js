// Loads the pictures, then starts the replay and makes the race ready.
function loadPicture(source) {
  return new Promise((resolve, reject) => {
    const picture = Object.assign(new Image(), { onload: () => resolve(picture), onerror: reject });
    picture.src = source;
  });
}

async function start() {
  const art = {};
  const load = async ([name, source]) => (art[name] = await loadPicture(source));
  await Promise.all([...Object.entries(scene.art).map(load), document.fonts.load(`1em ${FONT}`).catch(() => {})]);
  const world = new World(scene);
  const racers = scene.racers.map((each) => new Racer(each, art["player.png"], pathOf(each.steps)));
  const replay = new Replay(new Stage(byId("stage"), world, art), racers);
  connectReplay(replay);
  connectRace(new Race(world, art), replay);
  if (racers.length && !matchMedia("(prefers-reduced-motion: reduce)").matches) replay.play();
}

start();
