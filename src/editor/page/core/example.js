// What a file that does not exist yet starts from.

export const EXAMPLE = `# A first scene. Change a number, and watch.
duration 6
param haste 1 { range 0 3 }

curve wave {
  key 0 -30; key 0.75 30; key 1.5 -30
  smooth; loop
}

joint post {
  translate -1.8 0 -1
  rotate_z 90
  color #454c5c
  cylinder 0.06 0.22 0.18
  capsule 0.6 0.05
  joint arm {
    translate 0.6 0 0
    rotate_z wave(haste * t)
    color #f08a2c
    capsule 0.4 0.06 0.045
    joint hand {
      translate 0.4 0 0
      sphere 0.1 { color gold }
    }
  }
}
`;
