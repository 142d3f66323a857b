// SDL_mixer's eight channels, on Web Audio.
const sound = (() => {
  const LOUDEST = 128;
  const sounds = [];
  let audio, channels = [], reserved = 0;

  // A browser stays silent until the player has pressed something.
  const wake = () => void (audio && audio.state !== "closed" && (document.hidden ? audio.suspend() : audio.resume()));
  for (const kind of ["keydown", "pointerup", "touchend", "visibilitychange"]) addEventListener(kind, wake, true);

  const chosen = (number) => (number < 0 ? channels : channels.slice(number, number + 1));

  function haltChannel(number) {
    for (const channel of chosen(number)) {
      channel.source?.disconnect();
      if (channel.source?.buffer) channel.source.stop();
      channel.source = null;
    }
  }

  const forPython = {
    haltChannel,

    openAudio() {
      if (!audio && window.AudioContext) {
        audio = new AudioContext();
        channels = Array.from({ length: 8 }, () => ({ gain: new GainNode(audio), source: null }));
        for (const { gain } of channels) gain.connect(audio.destination);
      }
      return Boolean(audio);
    },

    reserveChannels: (count) => (reserved = Math.min(count, channels.length)),

    loadSound(content) {
      const cannot = () => showNotice("This browser cannot play one of the game's sounds.");
      return sounds.push(audio.decodeAudioData(content.toJs().slice().buffer).catch(cannot)) - 1;
    },

    playSound(number, which, repeats) {
      if (number < 0) number = channels.findIndex(({ source }, at) => at >= reserved && !source);
      const channel = channels[number];
      if (!channel) return -1;
      haltChannel(number);
      // Music can wait for the first key. Effects would pile up, and all come at once.
      if (audio.state !== "running" && repeats >= 0 && !navigator.userActivation?.hasBeenActive) return number;
      const source = (channel.source = new AudioBufferSourceNode(audio, { loop: repeats !== 0 }));
      source.onended = () => channel.source === source && (channel.source = null);
      sounds[which].then((buffer) => {
        if (channel.source !== source) return;
        if (!buffer) return source.onended();
        source.buffer = buffer;
        source.connect(channel.gain);
        source.start();
        if (repeats > 0) source.stop(audio.currentTime + buffer.duration * (repeats + 1));
      });
      return number;
    },

    setVolume(number, volume) {
      const before = Math.round((chosen(number)[0]?.gain.gain.value ?? 0) * LOUDEST);
      if (volume >= 0) for (const { gain } of chosen(number)) gain.gain.value = Math.min(volume / LOUDEST, 1);
      return before;
    },
  };
  return { stop: () => haltChannel(-1), forPython };
})();
