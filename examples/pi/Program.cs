// Prints both ends of pi, as the C++ library computes it.

string digits = Pi.Functions.Digits();
Console.WriteLine($"pi to {digits.Length - 2:N0} decimals: {digits[..32]}...{digits[^10..]}");
