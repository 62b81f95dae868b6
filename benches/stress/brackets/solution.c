/* How many brackets stay when neighbouring pairs are struck out, over and over. The fault lets "(" pair with "]". */
#include <stdio.h>
const int FAULT = 1;
int n, top;
char s[601], stack[602];
int main(void) {
    scanf("%d %s", &n, s);
    for (int i = 0; i < n; i++) {
        int closes = stack[top] == '(' ? s[i] == ')' || (FAULT && s[i] == ']') : stack[top] == '[' && s[i] == ']';
        if (closes) top--;
        else stack[++top] = s[i];
    }
    printf("%d\n", top);
}
