pragma circom 2.1.0;

// Holds only if in is below 2^n.
template Fits(n) {
    signal input in;
    signal bits[n];
    var sum = 0;
    for (var i = 0; i < n; i++) {
        bits[i] <-- (in >> i) & 1;
        bits[i] * (bits[i] - 1) === 0;
        sum += bits[i] * 2 ** i;
    }
    sum === in;
}

// Divides a pot among some people. This has a fault, which docs/debugging.md finds and fixes.
template Share() {
    signal input pot, people;
    signal output each;
    Fits(32)(pot);
    Fits(32)(people);

    each <-- pot \ people;
    signal rest <-- pot % people;
    each * people + rest === pot;

    // The rest is at least 0, and less than people.
    Fits(32)(rest);
    Fits(32)(people - 1 - rest);
}

component main {public [pot, people]} = Share();
