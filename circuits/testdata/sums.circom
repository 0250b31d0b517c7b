pragma circom 2.1.0;

// Each of these keeps a long sum of signals in a var, and puts it into many constraints.

template Running(n) {
    signal input a[n];
    signal output out[n];
    var total = 0;
    for (var i = 0; i < n; i++) {
        total += a[i];
        out[i] <== total * a[i];
    }
}

template Unchanged(n) {
    signal input a[n];
    signal output out[n];
    var total = 0;
    for (var i = 0; i < n; i++) {
        total += a[i];
    }
    for (var i = 0; i < n; i++) {
        out[i] <== total * a[i];
    }
}

// The Walsh-Hadamard transform, whose sums nest as those of an NTT do. n is a power of two.
template Butterflies(n) {
    signal input a[n];
    signal output out[n];
    var v[n] = a;
    for (var half = 1; half < n; half *= 2) {
        for (var i = 0; i < n; i++) {
            if ((i & half) == 0) {
                var low = v[i];
                v[i] = low + v[i + half];
                v[i + half] = low - v[i + half];
            }
        }
    }
    for (var i = 0; i < n; i++) {
        out[i] <== v[i];
    }
}

template SumIsZero(n) {
    signal input a[n];
    var total = 0;
    for (var i = 0; i < n; i++) {
        total += a[i];
    }
    for (var i = 0; i < n; i++) {
        total * a[i] === 0;
    }
}
