pragma circom 2.1.0;

// Takes a number apart into n bits, which shows that it is below 2^n.
template Bits(n) {
    signal input in;
    signal output out[n];

    var sum = 0;
    for (var i = 0; i < n; i++) {
        out[i] <-- (in >> i) & 1;
        out[i] * (out[i] - 1) === 0;
        sum += out[i] * (1 << i);
    }
    sum === in;
}

// Shows how many of some private salaries reach a public minimum, and what they add up to.
// A salary has 32 bits, so that no sum wraps around the prime.
template Payroll(n) {
    signal input salary[n];
    signal input minimum;
    signal output total;
    signal output enough;

    _ <== Bits(32)(minimum);
    component margin[n];
    var sum = 0;
    var count = 0;
    for (var i = 0; i < n; i++) {
        _ <== Bits(32)(salary[i]);
        // Bit 32 is set exactly if the salary reaches the minimum. No other bit is used.
        margin[i] = Bits(33);
        margin[i].in <== salary[i] - minimum + (1 << 32);
        sum += salary[i];
        count += margin[i].out[32];
    }
    total <== sum;
    enough <== count;
}

component main {public [minimum]} = Payroll(8);
