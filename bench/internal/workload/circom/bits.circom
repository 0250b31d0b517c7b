pragma circom 2.0.0;

// Rounds of addition, rotation and exclusive or on two 32-bit words, with one key word each.

template Split(n) {
    signal input in;
    signal output out[n];
    var sum = 0;
    var weight = 1;
    for (var i = 0; i < n; i++) {
        out[i] <-- (in >> i) & 1;
        out[i] * (out[i] - 1) === 0;
        sum = sum + out[i] * weight;
        weight = weight + weight;
    }
    sum === in;
}

template Xor() {
    signal input a[32];
    signal input b[32];
    signal output out[32];
    for (var i = 0; i < 32; i++) {
        out[i] <== a[i] + b[i] - 2 * a[i] * b[i];
    }
}

template Round() {
    signal input in[2][32];
    signal input key;
    signal output out[2][32];
    component keyBits = Split(32);
    component added = Split(33);
    component left = Xor();
    component right = Xor();
    keyBits.in <== key;
    var sum = 0;
    var weight = 1;
    for (var i = 0; i < 32; i++) {
        sum = sum + (in[0][(i + 8) % 32] + in[1][i]) * weight;
        weight = weight + weight;
    }
    added.in <== sum;
    for (var i = 0; i < 32; i++) {
        left.a[i] <== added.out[i];
        left.b[i] <== keyBits.out[i];
    }
    for (var i = 0; i < 32; i++) {
        right.a[i] <== in[1][(i + 29) % 32];
        right.b[i] <== left.out[i];
    }
    for (var i = 0; i < 32; i++) {
        out[0][i] <== left.out[i];
        out[1][i] <== right.out[i];
    }
}

// x holds the two words and then the keys.
template Main(n) {
    signal input x[n + 2];
    signal output out[2];
    component start[2];
    component round[n];
    for (var w = 0; w < 2; w++) {
        start[w] = Split(32);
        start[w].in <== x[w];
    }
    for (var r = 0; r < n; r++) {
        round[r] = Round();
        round[r].key <== x[r + 2];
    }
    for (var w = 0; w < 2; w++) {
        for (var i = 0; i < 32; i++) {
            round[0].in[w][i] <== start[w].out[i];
        }
    }
    for (var r = 1; r < n; r++) {
        for (var w = 0; w < 2; w++) {
            for (var i = 0; i < 32; i++) {
                round[r].in[w][i] <== round[r - 1].out[w][i];
            }
        }
    }
    for (var w = 0; w < 2; w++) {
        var sum = 0;
        var weight = 1;
        for (var i = 0; i < 32; i++) {
            sum = sum + round[n - 1].out[w][i] * weight;
            weight = weight + weight;
        }
        out[w] <== sum;
    }
}
